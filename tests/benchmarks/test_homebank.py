import shutil

import pytest

from benchmarks.homebank.entering import enter_table


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("homebank"), reason="needs HomeBank")
def test_a_table_goes_into_homebank_from_one_demo(tmp_path):
    result = enter_table(3, tmp_path)

    assert (result["outcomes"], result["missing"], result["not_in_the_table"]) == ({"verified": 3}, [], []), result
