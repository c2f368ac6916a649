from enum import StrEnum, auto


class Topic(StrEnum):
    """A subject that a write can touch. Models say which they feed, and parts of a screen which they read.

    A PJ, what it holds and its player's seat each touch a topic twice: for the campaign, and for that PJ.
    """

    CAMPAIGN = auto()  # Its name, pause, lines and veils.
    SESSION = auto()  # The game session's number, and its Fin de session.
    LIBRARY = auto()  # Moves, rôles, peuples, Marqueurs and house rules.
    SEATS = auto()  # Rights, links, devices and the invitation.
    SEAT_NAMES = auto()
    DISCORD = auto()  # The webhook, and what goes to it.
    TELEVISION = auto()  # The table's screen: its link, and what the MC asks of it.
    CLAIMS = auto()  # Requests to get back into a seat.

    ROSTER = auto()  # Which PJs there are, what they are called, and who plays whom.
    PJ_NAME = auto()
    GAUGES = auto()  # PV, XP, armour and Destin.
    DESTIN = auto()
    ATTRIBUTES = auto()
    RESERVES = auto()  # The numbers that seldom move: maximums, armour and money.
    ARCHETYPES = auto()  # A PJ's rôle and peuple.
    MOVE_ORDER = auto()
    LIENS = auto()
    STORY = auto()  # A PJ's other texts.
    ACTIVITY = auto()  # When a PJ last acted.
    GEAR = auto()
    WEAPONS = auto()  # What decides the dice of a PJ's weapons.
    POOL = auto()  # The items and the money that the party has in common.
    BOONS = auto()
    GARDES = auto()
    ETATS = auto()

    ADVERSARIES = auto()
    BESTIARY = auto()
    CLOCKS = auto()
    SCENES = auto()
    STAGE = auto()  # Which scene is on the table.
    SCENE_PAGES = auto()
    SCENE_LOOT = auto()

    CARNET = auto()
    KNOWN_PAGES = auto()  # What some player may read of the Carnet.
    SUBJECTS = auto()  # Which pages a roll is offered.
    SHOWN = auto()  # The cards of pages that were shown.

    CHRONIQUE = auto()
    NEXT_GAME = auto()

    TABLE_CARDS = auto()  # The cards that the whole table sees.
    TABLE_ROLLS = auto()  # The rolls that the whole table sees.
    FACTS = auto()
    TODO = auto()  # The cards that await the MC.
    REQUESTS = auto()
    WOUNDS = auto()  # Damage and healing that wait for their dice.
    UNFINISHED = auto()  # Rolls that have steps left.
    DYING = auto()  # Rolls of the Move that is offered at 0 PV.
