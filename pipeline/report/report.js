// Every piece of a user's text enters the page as a text node.
const PAGE = 20, LEVEL = 30, GAP = 12, LINKS = 70;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "12px system-ui, sans-serif";

function add(parent, name, text = "", attributes = {}) {
  const isDrawn = name === "svg" || parent instanceof SVGElement;
  const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  element.textContent = text;
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

function centres(tokens, least) {
  let right = 0;
  return tokens.map(token => {
    const width = Math.max(ruler.measureText(token).width, least) + GAP;
    right += width;
    return right - width / 2;
  });
}

const height = ([, ...children]) => 1 + Math.max(...children.map(child => Array.isArray(child) ? height(child) : 0));

function drawTree(svg, tree, places, bottom) {
  const [label, ...children] = tree, y = bottom - LEVEL * height(tree);
  const below = children.map(child => Array.isArray(child) ? drawTree(svg, child, places, bottom) : [places[child], bottom]);
  const x = (below[0][0] + below.at(-1)[0]) / 2;
  add(svg, "text", label, {x, y, class: "label"});
  for (const [x2, y2] of below) add(svg, "line", "", {x1: x, y1: y + 4, x2, y2: y2 - 12});
  return [x, y];
}

function draw(parent, row, output) {
  const above = centres(row.tokens, row.trees.length ? 30 : 0), below = centres(output.tokens, 0);
  const top = 15 + LEVEL * Math.max(0, ...row.trees.map(height));
  const svg = add(parent, "svg", "", {width: Math.max(0, ...above, ...below) + 120, height: top + LINKS + 10});
  for (const tree of row.trees) drawTree(svg, tree, above, top);
  row.tokens.forEach((token, at) => add(svg, "text", token, {x: above[at], y: top}));
  output.tokens.forEach((token, at) => add(svg, "text", token, {x: below[at], y: top + LINKS}));
  for (const [left, right] of output.links) {
    add(svg, "line", "", {x1: above[left], y1: top + 5, x2: below[right], y2: top + LINKS - 14, class: "link"});
  }
}

function addDrawing(box, row, systems) {
  const details = add(box, "details");
  add(details, "summary", "Tree and word links");
  const menu = add(details, "select", "", {"aria-label": "System"}), drawing = add(details, "div", "", {class: "drawing"});
  for (const system of systems) add(menu, "option", system);
  menu.selectedIndex = systems.length - 1;
  menu.onchange = details.ontoggle = () => {
    drawing.replaceChildren();
    draw(drawing, row, row.outputs[menu.selectedIndex]);
  };
}

function addSentence(parent, row, systems) {
  const box = add(parent, "div", "", {class: "sentence"}), table = add(box, "table");
  const line = (name, text, score, kind = "") => {
    const cells = add(table, "tr", "", {class: kind});
    add(cells, "th", name);
    add(cells, "td", text, {class: "text", dir: "auto"});
    add(cells, "td", score);
  };
  line(`line ${row.number}`, row.source, row.bleu ? "BLEU" : "");
  if (row.bleu) line("reference", row.reference, "");
  systems.forEach((system, at) => {
    line(system, row.outputs[at].text, row.bleu?.[at].toFixed(1) ?? "", system === row.chosen ? "chosen" : "");
  });
  if (row.outputs[0].links) addDrawing(box, row, systems);
}

for (const view of document.querySelectorAll(".sentences")) {
  const {systems, rows} = JSON.parse(view.querySelector("script").textContent);
  const [search, order, found, list, more] = ["input", "select", ".found", ".rows", ".more"].map(name => view.querySelector(name));
  const orders = [row => row.number];
  rows.forEach((row, at) => {
    row.number = at + 1;
    row.all = [row.source, row.reference ?? "", ...row.outputs.map(output => output.text)].join("\n").toLowerCase();
  });
  if (rows[0].bleu) {
    add(order, "option", "Selection is furthest behind");
    orders.push(row => row.bleu.at(-1) - Math.max(...row.bleu));
    systems.slice(0, -1).forEach((system, at) => {
      add(order, "option", `${system} is furthest ahead`);
      orders.push(row => Math.max(0, ...row.bleu.slice(0, -1).filter((_, other) => other !== at)) - row.bleu[at]);
    });
  }
  let matches = [];
  more.onclick = () => {
    for (const row of matches.slice(list.children.length, list.children.length + PAGE)) addSentence(list, row, systems);
    more.hidden = list.children.length === matches.length;
  };
  search.oninput = order.onchange = () => {
    const key = orders[order.selectedIndex];
    matches = rows.filter(row => row.all.includes(search.value.toLowerCase())).sort((a, b) => key(a) - key(b));
    found.textContent = `${matches.length} of ${rows.length} lines`;
    list.replaceChildren();
    more.onclick();
  };
  search.oninput();
}
