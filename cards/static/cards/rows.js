// Adds, moves and indents a card's rows. A row moves with the rows that it holds.

const depth = (row) => Number(row.querySelector(".depth").value);
const holds = (row) => "holds" in row.dataset;
const isRow = (row, test) => row !== null && test(depth(row));

function withHeld(row) {
  const rows = [row];
  while (isRow(rows.at(-1).nextElementSibling, (level) => level > depth(row))) {
    rows.push(rows.at(-1).nextElementSibling);
  }
  return rows;
}

function above(row) {
  let other = row.previousElementSibling;
  while (isRow(other, (level) => level > depth(row))) other = other.previousElementSibling;
  return isRow(other, (level) => level === depth(row)) ? other : null;
}

function below(row) {
  const other = withHeld(row).at(-1).nextElementSibling;
  return isRow(other, (level) => level === depth(row)) ? other : null;
}

function shift(rows, by) {
  for (const row of rows) row.querySelector(".depth").value = depth(row) + by;
}

function setUp(box) {
  const list = box.querySelector("ol");
  const templates = [...box.querySelectorAll("template")];

  function blank(level, verb) {
    const template = templates.find((one) => one.dataset.verb === verb) ?? templates[0];
    const taken = [...list.querySelectorAll(".prefix")].map((input) =>
      input.value.split("-").pop(),
    );
    const maker = document.createElement("template");
    maker.innerHTML = template.innerHTML.replaceAll("__row__", Math.max(-1, ...taken) + 1);
    const row = maker.content.firstElementChild;
    shift([row], level);
    return row;
  }

  const moves = {
    add: () => list.append(blank(0)),
    inside: (row) =>
      withHeld(row)
        .at(-1)
        .after(blank(depth(row) + 1)),
    up: (row) => above(row).before(...withHeld(row)),
    down: (row) => row.before(...withHeld(below(row))),
    indent: (row) => shift(withHeld(row), 1),
    outdent(row) {
      while (below(row)) moves.down(row);
      shift(withHeld(row), -1);
    },
    remove(row) {
      shift(withHeld(row).slice(1), -1);
      row.remove();
    },
  };

  function refresh() {
    for (const row of list.children) {
      row.style.setProperty("--depth", depth(row));
      const before = above(row);
      const possible = {
        up: before,
        down: below(row),
        indent: before && holds(before),
        outdent: depth(row),
      };
      for (const button of row.querySelectorAll(".row-tools button")) {
        button.disabled = button.dataset.do in possible && !possible[button.dataset.do];
      }
    }
  }

  box.addEventListener("click", ({ target }) => {
    if (!target.dataset.do) return;
    moves[target.dataset.do](target.closest(".row"));
    box.dispatchEvent(new Event("change", { bubbles: true }));
  });
  box.addEventListener("change", ({ target }) => {
    if (target.matches(".verb")) {
      const row = target.closest(".row");
      const fresh = blank(depth(row), target.value);
      if (!holds(fresh)) shift(withHeld(row).slice(1), -1);
      row.replaceWith(fresh);
      fresh.querySelector(".verb").focus();
    }
    refresh();
  });
  refresh();
}

document.querySelectorAll(".rows").forEach(setUp);
