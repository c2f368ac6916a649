"""How long a text may be, and how much a campaign may hold."""

NAME = 80
LINE = 300
ANSWER = 2_000
PROSE = 20_000
FREE_MODIFIER = 9
# Bytes of a file: a campaign or whatever an MC imports, then a player's PJ.
CAMPAIGN_FILE = 500_000_000
PART_FILE = 30_000_000
# An import of Markdown: the files in its zip, their bytes once unpacked, and the bytes of one note.
ZIP_FILES = 30_000
UNPACKED = 1_000_000_000
NOTE_FILE = 5_000_000

ENTRIES = 200_000
# Bytes of journal, Move revisions, portraits and the Carnet's texts. Other rows are bounded by their number.
BYTES = 150_000_000
# Pages that are not removed. Pictures count until they are taken off their page.
PAGES = 5_000
PICTURES = 500
THEORIES = 20_000
LINKS_PER_SEAT = 20
DEVICES_PER_SEAT = 20
SEATS = 100
