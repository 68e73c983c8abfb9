import pytest

from tests.matching import all_cases, check_case

CASES = all_cases()


@pytest.mark.parametrize("name", CASES)
def test_case_holds(name, run_once):
    check_case(CASES[name], run_once)
