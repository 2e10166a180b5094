"""Plays any game as a person would: by pressing what the page offers."""

import time

PATIENCE = 90

# Names the next thing to press, or gives null once this prompt is no longer asked.
NEXT_PRESS = """([prompt, prefer]) => {
  const panel = document.querySelector(`[data-prompt="${prompt}"]`);
  if (!panel) return null;
  const keys = selector => [...document.querySelectorAll(selector)].map(e => e.dataset.key);
  const best = keys => prefer.map(p => keys.find(k => k.includes(p))).find(Boolean) ?? keys[0];
  const free = keys('.offered:not([aria-pressed="true"])');
  const short = panel.querySelector("[data-short]")?.dataset.short;
  if (short) return best(free.filter(key => key.startsWith(`${short}/`)));
  if (panel.querySelector(".prompt-count")) return "confirm";
  return keys(".prompt-ways button")[0] ?? best([...free, ...keys("[data-key=confirm]")]);
}"""
STATE = """() => ({
  prompt: document.querySelector("[data-prompt]")?.dataset.prompt,
  over: document.querySelector(".result") !== null,
})"""


def answer(page, prefer=()):
    """Wait for a prompt, answer it, and give its id.

    A button's key is `CHOICE/OPTION`, or `confirm`. The first key that holds the earliest of the
    `prefer` texts is pressed, or else the first on the page.
    """
    prompt = page.locator("[data-prompt]").get_attribute("data-prompt", timeout=PATIENCE * 1000)
    for _ in range(50):
        key = page.evaluate(NEXT_PRESS, [prompt, list(prefer)])
        if key is None:
            return prompt
        page.locator(f'[data-key="{key}"]').first.click()
    raise AssertionError(f"Pressing does not answer the prompt {prompt}.")


def play_to_the_end(*pages, prefer=(), until=lambda: False):
    """Answer on every page until all show the result, or `until()` holds. Gives the count."""
    answers, moved = 0, time.monotonic()
    while not until():
        states = [page.evaluate(STATE) for page in pages]
        if all(state["over"] for state in states):
            break
        asked = [page for page, state in zip(pages, states, strict=True) if state.get("prompt")]
        if asked:
            answer(asked[0], prefer)
            answers, moved = answers + 1, time.monotonic()
        else:
            assert time.monotonic() - moved < PATIENCE, "Nobody is asked, and there is no result."
            pages[0].wait_for_timeout(50)
    return answers
