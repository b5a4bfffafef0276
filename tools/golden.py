"""Records the replies in tests/golden/ again, after a change that was meant.

    python tools/golden.py

Each line holds a request, as an object or as raw text, and its reply. To add one, add a line with
only a request. Read the diff before you commit it.
"""

import json
from pathlib import Path

import nardy

FILES = sorted((Path(__file__).resolve().parents[1] / "tests" / "golden").glob("*.jsonl"))


def main() -> None:
    for path in FILES:
        requests = [json.loads(line)["request"] for line in path.read_bytes().splitlines()]
        exchanges = ({"request": each, "reply": nardy.command(each)} for each in requests)
        lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in exchanges)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
