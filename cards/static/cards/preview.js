// Redraws the card as its form is filled in. Nothing is saved.

const form = document.getElementById("card-form");
const image = document.getElementById("card-preview");
const note = document.getElementById("card-preview-note");
let timer;
let latest = 0;

async function redraw() {
  const mine = ++latest;
  const body = new FormData(form);
  body.set("_preview", "1");
  const preview = await fetch(location.href, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ image: "", note: "The preview could not be fetched." }));
  if (mine !== latest) return;
  if (preview.image) Object.assign(image, { src: preview.image, hidden: false });
  image.classList.toggle("stale", !preview.image);
  note.textContent = preview.note;
}

for (const name of ["input", "change"]) {
  form.addEventListener(name, () => {
    clearTimeout(timer);
    timer = setTimeout(redraw, 400);
  });
}
