from rules.house import HouseRules
from sheets.actions.journal import Write, action
from sheets.models import PJ, Card, CardKind, topics
from sheets.models.facts import Event, dump


@action
def set_house_rules(write: Write, *, house: HouseRules) -> None:
    """Rolls already made keep the house rules that they were made under."""
    write.require_mc()
    if house != write.campaign.house:
        write.set(write.campaign, house_rules=dump(house))
        write.new_card(CardKind.EVENT, Event("house-rules"))
        write.touch(topics.LIBRARY)
        # Damage that waits will be rolled under the new rules.
        for card in write.find(Card, pending=True):
            write.redraw(card, aside=True)
        # Sheets show the Destin maximum and the hints, and panels offer real dice.
        for ref in write.query(PJ).filter(present=1).values_list("ref", flat=True):
            write.touch(topics.status(ref), topics.sheet(ref), topics.panels(ref))
