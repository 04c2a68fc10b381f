from discosplit.text.spacing import spaced_like


def test_a_repeated_name_stays_one_token():
    source, output = "Mill.com grew and hired ten .", "Mill.com grew. Mill.com hired ten."
    assert spaced_like(output, source) == "Mill.com grew . Mill.com hired ten ."
