from tests.faults.fuzzing import fuzz_api, fuzz_frames, fuzz_records


def test_frames(pair):
    assert fuzz_frames(pair[0], 150).keys() >= {"update", "bad_message", "stale_prompt"}


def test_records(pair):
    assert len(fuzz_records(pair[0], 50)) > 2


def test_the_openapi_document(server, tmp_path):
    assert fuzz_api(server, 5, tmp_path, phases="fuzzing")["cases"] > 30
