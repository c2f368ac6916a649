"""The figures of the checkout, and of the commit that it is measured against."""

# These are always in the last line, as null if their scenario did not run.
KEYS = ("floor_ratio", "load_ratio", "history_ratio", "actions_per_s", "rss_mb", "restart_s", "lost")
HIGHER_IS_BETTER = {"actions_per_s"}


def summary(checkout, commit=None):
    line = dict.fromkeys(KEYS) | checkout.figures
    if commit:
        line["against"] = {"commit": commit.name} | summary(commit)
        line["ratios"] = {key: _ratio(value, commit.figures[key]) for key, value in checkout.figures.items()}
    return line


def table(checkout, commit=None):
    rows = [("", checkout.name, commit.name, "ratio", "× better")] if commit else []
    for key, ours in checkout.figures.items():
        if commit:
            theirs = commit.figures[key]
            gain = _ratio(ours, theirs) if key in HIGHER_IS_BETTER else _ratio(theirs, ours)
            rows.append((key, ours, theirs, _ratio(ours, theirs), gain))
        else:
            rows.append((key, ours))
    return "\n".join(f"{key:<30}" + "".join(map(_cell, values)) for key, *values in rows)


def _cell(value):
    return f"{'-' if value is None else value:>11}"


def _ratio(above, below):
    return float(f"{above / below:.3g}") if below and above is not None else None
