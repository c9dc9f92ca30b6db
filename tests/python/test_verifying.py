import taut
from taut._question import Answer, Question


def result_with(**json):
    return taut.Result(Question("a.tcsp", b"", "check", []), Answer({"properties": {}, **json}, "", ""))


def test_verify_is_an_option_of_check_and_tighten():
    problem = taut.parse("b - a in [1,2]", "tcsp")
    assert problem.check(verify=True).json["options"] == "--verify"
    assert "--verify" in problem.tighten(verify=True).json["options"]
    assert problem.check().verified is False


def test_a_result_says_what_the_checkers_found():
    confirmed = result_with(verdict="fails", verified=True)
    assert (confirmed.verified, confirmed.rejected) == (True, False)
    rejection = {"verdict": "unknown", "cause": "rejected"}
    assert result_with(**rejection).rejected
    beside_a_failure = result_with(verdict="fails", verified=True, properties={"requirements": rejection})
    assert (beside_a_failure.verified, beside_a_failure.rejected) == (False, True)
