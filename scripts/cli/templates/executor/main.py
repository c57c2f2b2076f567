import json
import re
import sys

call = json.load(sys.stdin)
subject = call["input"].get("text", call["text"])


def execute():
    return {"output": {"words": len(subject.split())}}


def verify():
    # Check the thing itself, and by another way than the one that made it.
    words = len(re.findall(r"\S+", subject))
    outcome = "pass" if words == call["output"]["words"] else "fail"
    return {"checks": [{"name": "count", "outcome": outcome, "detail": f"There are {words}."}]}


def describe():
    return {"says": f"Add {call['output']['words']} to {call['workspace']}/counts.txt"}


def perform():
    with open(f"{call['workspace']}/counts.txt", "a") as counts:
        print(call["output"]["words"], file=counts)
    return {}


print(json.dumps(globals()[sys.argv[1]]()))
