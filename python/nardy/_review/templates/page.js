"use strict";
(() => {
  const viewer = document.getElementById("viewer");
  if (!viewer) return;
  const steps = [...document.querySelectorAll("template")];
  const [board, verdict, whose] = ["board", "verdict", "whose"].map((id) => document.getElementById(id));
  const all = (selector, root = viewer) => [...root.querySelectorAll(selector)];
  const rows = () => all("tbody tr", verdict);
  let current = 0;

  function showChoice(index) {
    for (const items of [rows(), all(".arrows > g", board)]) {
      items.forEach((item, at) => item.classList.toggle("shown", at === index));
    }
  }

  const rowWith = (name) => rows().findIndex((row) => row.classList.contains(name));

  function mark(buttons, isCurrent) {
    for (const button of buttons) {
      if (isCurrent(button)) button.setAttribute("aria-current", "true");
      else button.removeAttribute("aria-current");
    }
    // Only the list scrolls: scrollIntoView would drag the page along.
    const button = buttons.find(isCurrent);
    const list = button.parentElement;
    list.scrollTo(button.offsetLeft - list.clientWidth / 2, button.offsetTop - list.clientHeight / 2);
  }

  function show(index) {
    current = Math.max(0, Math.min(steps.length - 1, index));
    const { game, x } = steps[current].dataset;
    const [boardView, verdictView] = steps[current].content.cloneNode(true).children;
    board.replaceChildren(boardView);
    verdict.replaceChildren(verdictView);
    showChoice(rowWith("played"));
    for (const panel of all(".graph, .moves")) panel.hidden = panel.dataset.game !== game;
    for (const cursor of all(".cursor")) cursor.style.left = `${x}%`;
    mark(all("#games button"), (button) => button.dataset.game === game);
    mark(all(".moves:not([hidden]) button"), (button) => Number(button.dataset.step) === current);
    enableControls();
  }

  function enableControls() {
    for (const button of all("[data-go]")) {
      button.disabled = find(button.dataset.go, Number(button.dataset.by)) === undefined;
    }
  }

  const isWanted = (at) => whose.value === "" || steps[at].dataset.player === whose.value;
  const stops = {
    step: () => true,
    error: (at) => steps[at].dataset.grade !== "" && isWanted(at),
    blunder: (at) => steps[at].dataset.grade === "blunder" && isWanted(at),
    game: (at) => steps[at].dataset.game !== steps[at - 1]?.dataset.game,
  };

  // The next stop of a kind. Jumps wrap round at the ends; single steps do not.
  function find(kind, by) {
    if (kind === "step") return steps[current + by] && current + by;
    for (let distance = 1; distance <= steps.length; distance++) {
      const at = (current + by * distance + steps.length) % steps.length;
      if (stops[kind](at)) return at;
    }
    return undefined;
  }

  function go(index) {
    if (index === undefined) return;
    show(index);
    try {
      history.replaceState(null, "", `#${current + 1}`);
    } catch {
      // Sandboxed previews forbid it, and Safari limits its rate.
    }
  }

  function followAddress() {
    const number = parseInt(location.hash.slice(1), 10);
    show(number ? number - 1 : 0);
    if (number) viewer.scrollIntoView();
  }

  viewer.addEventListener("click", (event) => {
    const target = event.target.closest("[data-step], [data-go], .plot, tbody tr");
    if (!target) return;
    const { step, go: kind, by, first, count } = target.dataset;
    if (step) go(Number(step));
    else if (kind) go(find(kind, Number(by)));
    else if (first) {
      const { left, width } = target.getBoundingClientRect();
      const along = Math.round(((event.clientX - left) / width) * count);
      go(Number(first) + Math.max(1, Math.min(count, along)) - 1);
    } else showChoice(rows().indexOf(target));
  });

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A letter of another alphabet is known by its place on the keyboard.
    const key = /^[a-z]+$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
    const jump = { b: "blunder", e: "error", g: "game" }[key];
    if (jump) go(find(jump, event.shiftKey ? -1 : 1));
    else if (key === "arrowleft") go(find("step", -1));
    else if (key === "arrowright") go(find("step", 1));
    else if (key === "m") showChoice(rowWith("shown") === 0 ? rowWith("played") : 0);
    else return;
    event.preventDefault();
  });

  // A link to the step in the address fires no hashchange, so links are followed here.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link) return;
    event.preventDefault();
    go(Number(link.hash.slice(1)) - 1);
    viewer.scrollIntoView();
  });
  whose.addEventListener("change", enableControls);
  window.addEventListener("hashchange", followAddress);
  viewer.hidden = false;
  followAddress();
})();
