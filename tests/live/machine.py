"""A seeded evening: stories told in turns, and the screens checked after each step."""

import random
from dataclasses import dataclass, field

from sheets.models import PJ, Entry, Seat
from sheets.models.tokens import new_token
from tests.live.freshness import differences, stale_on_television
from tests.live.simulated_screen import SimulatedScreen
from tests.visitor import Visitor

STORIES_AT_ONCE = 3
RETRIES = 3
OLDER_CARDS_PER_STEP = 2
# Drawing fresh pages takes most of the time, so each run watches one of these shares of the screens.
SHARES = {"mc": slice(0, 1), "player": slice(1, 2), "others": slice(2, None)}


@dataclass
class Step:
    """One POST. `by` is a seat, or the `Visitor` of a device that has no screen here."""

    by: object
    path: str
    data: dict = field(default_factory=dict)
    plain_form: bool = False

    def __str__(self):
        seat = getattr(self.by, "seat", self.by)
        return f"seat {seat.ref} posts {self.path} {self.data}"[:200]


class Machine:
    """A story yields steps and is sent their responses. It ends at a step that writes nothing."""

    def __init__(self, demo, seed, share=None):
        self.share = share
        self.demo = demo
        self.campaign = demo.campaign
        self.random = random.Random(seed)
        # Apart, so that a seed gives the same evening whichever screens are watched.
        self._reader = random.Random(seed)
        self.steps = 0
        self.played = set()
        self.stale = []
        self.refused = []
        self.screens = [
            SimulatedScreen("the MC", Visitor(demo.mc)),
            SimulatedScreen("a player", Visitor(demo.maelle)),
            SimulatedScreen("a player", Visitor(demo.corvin, "en"), every=5),
            SimulatedScreen("a borrower", Visitor(demo.ysee), self._borrowed_pj, every=4),
            SimulatedScreen("at times a second MC", Visitor(demo.odo, "en"), every=3),
            SimulatedScreen("the MC as a PJ", Visitor(demo.mc), lambda: f"pj-{demo.maelle.pj.ref}", every=7),
            SimulatedScreen("the list of scenes", Visitor(demo.mc), lambda: "scenes", every=6),
            SimulatedScreen("a scene's own page", Visitor(demo.mc), self._latest_scene, every=3),
            SimulatedScreen("a plain page", Visitor(demo.corvin), lambda: "house-rules", every=2),
        ]
        self.watched = self.screens[SHARES[share]] if share else []

    def _latest_scene(self):
        return f"scene-{self.campaign.scene_set.last().ref}"

    def _borrowed_pj(self):
        pj = self.rows(PJ, lent_to=self.demo.ysee, present=1).first()
        return f"pj-{pj.ref}" if pj else ""

    def rows(self, model, **filters):
        return model.objects.filter(campaign=self.campaign, **filters).order_by("pk")

    def pick(self, choices):
        return self.random.choice(list(choices))

    def words(self):
        """A text that no screen shows yet."""
        return f"{self.pick(['Brume', 'Quai & <b>', 'L’écluse'])} {self.random.randrange(10**6)}"

    def mc(self):
        return self.pick(self.rows(Seat, is_mc=True, removed=False))

    def player_of(self, pj):
        """Its owner or its borrower, and now and then an MC."""
        pj.refresh_from_db()
        players = [seat for seat in (pj.seat, pj.lent_to) if seat]
        return self.pick([*players * 3, self.mc()])

    def visitor(self, seat):
        return self._screen_of(seat).visitor

    def _screen_of(self, seat):
        return self.pick(screen for screen in self.screens if screen.visitor.seat == seat)

    def play(self, stories):
        """Stories get in each other's way, so one that was cut short is told again, alone."""
        unfinished = self._interleave(self.random.sample(stories, len(stories)), STORIES_AT_ONCE)
        for _ in range(RETRIES):
            unfinished = self._interleave(unfinished, 1)
        for screen in self.watched:
            screen.catch_up()
            self._check(screen, "the end", list)

    def _interleave(self, waiting, at_once):
        running, unfinished = [], []
        while waiting or running:
            while waiting and len(running) < at_once:
                story = waiting.pop()
                running.append((story, story(self), None))
            story, steps, response = running.pop(self.random.randrange(len(running)))
            try:
                step = steps.send(response)
            except StopIteration:
                continue
            response, wrote = self.take(step)
            if wrote:
                running.append((story, steps, response))
            else:
                self.refused.append(f"{story.__name__}: {step}: {response.status_code}")
                unfinished.append(story)
        return unfinished

    def take(self, step):
        self.steps += 1
        before = self.rows(Entry).last().number
        response = self._post(step)
        actions = list(self.rows(Entry, number__gt=before).values_list("action", flat=True))
        self.played.update(actions)
        if self.share == "others" and (parts := stale_on_television(self.campaign)):
            self.stale.append(f"After step {self.steps}, {actions}: {step}\nthe table's screen: {parts}")
        for screen in self.watched:
            if self.steps % screen.every == 0:
                screen.catch_up()
                self._check(screen, f"step {self.steps}, {actions}: {step}", self._some_older)
        return response, bool(actions)

    def _post(self, step):
        if isinstance(step.by, Visitor):
            return step.by.client.post(step.path, {**step.data, "key": new_token()})
        screen = self._screen_of(step.by)
        if step.plain_form:
            return screen.visitor.post(step.path, {**step.data, "key": new_token()})
        if screen not in self.watched:
            return screen.visitor.tap(step.path, headers={"Tablee-Screen": "page"}, **step.data)
        response = screen.visitor.tap(step.path, headers=screen.headers, **step.data)
        if response.status_code in (200, 422):
            screen.apply(response)
        return response

    def _some_older(self, refs):
        return self._reader.sample(refs, min(len(refs), OLDER_CARDS_PER_STEP))

    def _check(self, screen, moment, pick_older):
        for element, diff in differences(screen, pick_older).items():
            self.stale.append(f"After {moment}\n{screen}: {element} is stale (- held, + fresh)\n{diff}")
        placeholders = screen.document.placeholders()
        if placeholders and self._reader.random() < 0.3:
            screen.open(self._reader.choice(placeholders))
