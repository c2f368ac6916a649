from rules.house import HouseRules
from sheets.actions.journal import mc_action
from sheets.actions.write import Write
from sheets.models.facts import Event
from sheets.models.serial import dump


@mc_action
def set_house_rules(write: Write, *, house: HouseRules) -> None:
    apply_house_rules(write, house)


def apply_house_rules(write: Write, house: HouseRules) -> None:
    """Rolls already made keep the house rules that they were made under."""
    if house != write.campaign.house:
        write.set(write.campaign, house_rules=dump(house))
        write.new_card(Event("house-rules"))
