from rules.house import HouseRules
from sheets.actions.journal import action
from sheets.actions.write import Write
from sheets.models.facts import Event
from sheets.models.serial import dump


@action
def set_house_rules(write: Write, *, house: HouseRules) -> None:
    """Rolls already made keep the house rules that they were made under."""
    write.require_mc()
    if house != write.campaign.house:
        write.set(write.campaign, house_rules=dump(house))
        write.new_card(Event("house-rules"))
