"""axe-core's check of a page's accessibility."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Half-way through a transition, a colour has less contrast than it will have.
RUN = """async () => {
  const ending = (animation) => animation.effect.getComputedTiming().endTime <= 1000;
  await Promise.allSettled(document.getAnimations().filter(ending).map((each) => each.finished));
  return (await axe.run({ resultTypes: ["violations"] })).violations;
}"""


def assert_accessible(page):
    """Fails on any serious or critical finding in what a Playwright page now shows."""
    if not SCRIPT.exists() and "CI" not in os.environ:
        pytest.skip("axe-core is not installed: run npm ci")
    page.bring_to_front()
    if not page.evaluate("'axe' in window"):
        page.evaluate(SCRIPT.read_text())  # The page's policy would refuse a script tag.
    findings = [
        f"{violation['id']}: {node['html']}\n{node['failureSummary']}"
        for violation in page.evaluate(RUN)
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not findings, "\n\n".join(findings)
