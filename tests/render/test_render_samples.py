"""The checker accepts the witnesses that the tests of the pictures draw."""

import pytest
from sample_witnesses import hostile, large

import tlverify as tv


@pytest.mark.parametrize("sample", [*hostile().values(), *large()])
def test_the_samples_are_sound(sample):
    assert tv.check(sample).verified
