import pytest

from sheets.hosting import rates
from sheets.hosting.rates import Allowance, Rate, address_key


class Clock:
    now = 123_456.789

    def __call__(self):
        return self.now


@pytest.mark.parametrize("rate", [rates.CREATING, rates.WRONG_TOKENS, rates.ACTING, rates.READING])
def test_exactly_the_stated_number_pass_at_once(rate):
    allowance = Allowance(rate, clock=Clock())
    assert [allowance.take("a") for _ in range(rate.most + 5)].count(0) == rate.most
    assert allowance.take("b") == 0


def test_the_stated_wait_is_enough_and_refusals_do_not_lengthen_it():
    clock = Clock()
    allowance = Allowance(Rate(2, 60), clock=clock)
    assert [allowance.take("a") for _ in range(4)] == [0, 0, 30, 30]
    clock.now += 30
    assert [allowance.take("a") for _ in range(2)] == [0, 30]


def test_idleness_saves_up_no_more_than_the_stated_number():
    clock = Clock()
    allowance = Allowance(Rate(2, 60), factor=2, clock=clock)
    allowance.take("a")
    clock.now += 10_000
    assert [allowance.take("a") for _ in range(9)].count(0) == 4


def test_the_longest_unseen_address_is_forgotten_to_bound_memory(monkeypatch):
    monkeypatch.setattr(rates, "REMEMBERED", 2)
    allowance = Allowance(Rate(1, 60), clock=Clock())
    assert [allowance.take(key) for key in "abcca"] == [0, 0, 0, 60, 0]


def test_an_ipv6_subscriber_counts_as_one_address():
    assert (
        address_key("2001:db8:0:1::a")
        == address_key("2001:db8:0:1:ffff::b")
        != address_key("2001:db8:0:2::a")
    )
    assert address_key("::ffff:192.0.2.1") == address_key("192.0.2.1") != address_key("::ffff:192.0.2.2")
