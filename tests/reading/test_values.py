import pytest

from arena.reading import values

TIME = values.duration(0, 3600)
SIZE = values.size(1, 1 << 40)
WHOLE = values.whole(1, 10**9)


@pytest.mark.parametrize(
    ("read", "forms", "meaning"),
    [
        (TIME, ["0.5s", "500 ms", ".5 S", "500ms", "0.5 seconds", "5e2ms"], 0.5),
        (TIME, ["2m", "2 min", "120s"], 120),
        (TIME, ["0", "0s"], 0),
        (SIZE, ["1GB", "1 GiB", "1g", "1024MB", "1Gi"], 1 << 30),
        (SIZE, ["0.5GB", "512 mb"], 1 << 29),
        (WHOLE, ["10000", "10_000", "10,000", "10 000", "1e4", "10000.0", "010000", "+10000"], 10_000),
        (values.flag, ["true", "Yes", "ON"], True),
        (values.flag, ["false", "no", "Off"], False),
    ],
)
def test_ordinary_forms_mean_the_same(read, forms, meaning):
    assert [read(form) for form in forms] == [meaning] * len(forms)


@pytest.mark.parametrize(
    ("read", "typed", "message"),
    [
        (TIME, "500", "needs a unit. Write `500s` or `500ms`"),
        (TIME, "1,5s", "Use a point"),
        (TIME, "-1s", "at least 0s and at most 1h"),
        (TIME, "2h", "at most 1h"),
        (TIME, "1 fortnight", "must be like 500ms"),
        (SIZE, "512", "Write `512MB` or `512GB`"),
        (WHOLE, "2.5", "whole number"),
        (WHOLE, "1.000", "whole number"),
        (WHOLE, "1,5", "whole number"),
        (WHOLE, "9" * 5000, "whole number"),
        (WHOLE, "0", "at least 1"),
        (WHOLE, None, "has no value"),
        (WHOLE, ["1"], "single value"),
        (values.number(0, 9), "nan", "must be a number"),
        (values.flag, "maybe", "true or false"),
    ],
)
def test_a_doubtful_value_is_refused_with_advice(read, typed, message):
    with pytest.raises(ValueError, match=message):
        read(typed)
