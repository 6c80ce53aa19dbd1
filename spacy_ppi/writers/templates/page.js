"use strict";
const PAGE = 200, DRAWN = 60, WIDTH = 800, HEIGHT = 760;
const byId = id => document.getElementById(id);
const edges = JSON.parse(byId("edges").textContent);
let matching = [], shown = PAGE, chosen = null, order = null;

// Children are appended as nodes or text, never as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("graph").namespaceURI, tag), attributes, children);

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const all = byId("unsupported")?.checked;
  const text = edge => edge.text ??= [edge.source, edge.action, edge.target, ...edge.notes].join(" ").toLowerCase();
  matching = edges.filter(edge => (all || edge.supported) && words.every(word => text(edge).includes(word)));
  shown = PAGE;
  drawGraph(matching.slice(0, DRAWN));
  drawTable();
  choose(matching[0]);
}

function drawTable() {
  const rows = [...matching];
  if (order) rows.sort((a, b) => order.sign * compare(a[order.column], b[order.column]));
  byId("rows").replaceChildren(...rows.slice(0, shown).map(edge => {
    const cells = [edge.source, edge.action, edge.target, edge.papers, edge.confidence.toFixed(2), edge.notes.join(", ")];
    edge.row = html("tr", { tabindex: 0 }, ...cells.map((cell, i) => html("td", i === 1 ? { class: edge.kind } : {}, cell)));
    edge.row.onclick = () => choose(edge);
    edge.row.onkeydown = event => { if (event.key === "Enter") choose(edge); };
    edge.row.classList.toggle("chosen", edge === chosen);
    return edge.row;
  }));
  byId("more").hidden = rows.length <= shown;
  byId("more").textContent = `Show more (${rows.length - shown} left)`;
}

const collator = new Intl.Collator("en", { numeric: true });
const compare = (a, b) => typeof a === "number" ? a - b : collator.compare(a, b);

function choose(edge) {
  for (const node of document.querySelectorAll(".chosen")) node.classList.remove("chosen");
  chosen = edge;
  if (!edge) return byId("evidence").replaceChildren(html("p", {}, "No edge matches."));
  for (const node of [edge.row, edge.path]) node?.classList.add("chosen");
  const rest = edge.total - edge.evidence.length;
  byId("evidence").replaceChildren(
    html("h2", {}, `${edge.source} ${edge.action} ${edge.target}`),
    edge.family ? html("p", {}, edge.family) : "",
    ...edge.evidence.map(quote),
    rest ? html("small", {}, `${rest} more sentences are not shown.`) : "",
  );
}

function quote({ pieces, paper, pmid, status, facts }) {
  const link = pmid
    ? html("a", { href: `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(pmid)}/`, target: "_blank", rel: "noreferrer" }, `PMID ${pmid}`)
    : paper;
  const flag = { asserted: "", cited: "cites other work · " }[status] ?? html("b", {}, `${status} · `);
  return html("blockquote", typeof flag === "string" ? {} : { class: "against" },
    ...pieces.map((piece, i) => i % 2 ? html("mark", {}, piece) : piece),
    html("small", {}, flag, link, ` · ${facts}`));
}

// Springs along the edges, repulsion between all nodes, and a pull to the centre.
function layOut(nodes, links) {
  const length = Math.sqrt(WIDTH * HEIGHT / nodes.length) * 0.5;
  nodes.forEach((node, i) => Object.assign(node, { x: Math.cos(i * 2.4) * Math.sqrt(i + 1) * 30, y: Math.sin(i * 2.4) * Math.sqrt(i + 1) * 30 }));
  for (let heat = 40; heat > 0.2; heat *= 0.98) {
    for (const node of nodes) { node.dx = -node.x * 1.1; node.dy = -node.y * 1.2; }
    const push = (a, b, force) => {
      const dx = a.x - b.x, dy = a.y - b.y, scale = force(Math.hypot(dx, dy) + 0.1);
      a.dx += dx * scale; a.dy += dy * scale; b.dx -= dx * scale; b.dy -= dy * scale;
    };
    nodes.forEach((a, i) => nodes.slice(0, i).forEach(b => push(a, b, distance => (length / distance) ** 2)));
    for (const [a, b] of links) push(a, b, distance => -distance / length * 0.22);
    for (const node of nodes) {
      const step = Math.min(1, heat / Math.hypot(node.dx, node.dy));
      node.x += node.dx * step; node.y += node.dy * step;
    }
  }
  for (const [axis, size] of [["x", WIDTH], ["y", HEIGHT]]) {
    const places = nodes.map(node => node[axis]), low = Math.min(...places), high = Math.max(...places);
    const scale = Math.min((size - 100) / (high - low + 1), 1.2);
    for (const node of nodes) node[axis] = size / 2 + (node[axis] - (low + high) / 2) * scale;
  }
}

function drawGraph(drawn) {
  const nodes = new Map(), parallel = new Map(), links = [];
  for (const edge of drawn) {
    for (const name of [edge.source, edge.target]) {
      if (!nodes.has(name)) nodes.set(name, { name, radius: 5 });
      nodes.get(name).radius = Math.min(nodes.get(name).radius + 0.7, 14);
    }
    const pair = [edge.source, edge.target].sort().join("\n");
    edge.lane = parallel.get(pair) ?? 0;
    parallel.set(pair, edge.lane + 1);
    if (!edge.lane) links.push([nodes.get(edge.source), nodes.get(edge.target)]);
  }
  layOut([...nodes.values()], links);
  byId("links").replaceChildren(...drawn.map(edge => drawEdge(edge, nodes.get(edge.source), nodes.get(edge.target))));
  byId("nodes").replaceChildren(...[...nodes.values()].map(({ name, x, y, radius }) => {
    const node = svg("g", {}, svg("circle", { cx: x, cy: y, r: radius }), svg("text", { x, y: y - radius - 4 }, name));
    node.onclick = () => { byId("search").value = name; filter(); };
    return node;
  }));
  byId("drawn").textContent = `Width shows papers. ${drawn.length} of ${matching.length} edges are drawn.`;
}

function drawEdge(edge, from, to) {
  const side = (edge.lane % 2 ? 1 : -1) * (edge.source < edge.target ? 1 : -1);
  const bend = side * Math.ceil(edge.lane / 2) * 20 / Math.hypot(to.x - from.x, to.y - from.y);
  const middle = { x: (from.x + to.x) / 2 - (to.y - from.y) * bend, y: (from.y + to.y) / 2 + (to.x - from.x) * bend };
  const rim = node => {
    const share = (node.radius + 2) / Math.hypot(middle.x - node.x, middle.y - node.y);
    return `${node.x + (middle.x - node.x) * share} ${node.y + (middle.y - node.y) * share}`;
  };
  edge.path = svg("path", {
    d: `M${rim(from)}Q${middle.x} ${middle.y} ${rim(to)}`,
    class: edge.supported ? edge.kind : `${edge.kind} unsupported`,
    "stroke-width": Math.min(1 + Math.log2(1 + edge.papers) * 0.45, 4.5),
    "marker-end": edge.kind === "binds" ? "none" : `url(#${edge.kind})`,
  }, svg("title", {}, `${edge.source} ${edge.action} ${edge.target}`));
  edge.path.onclick = () => choose(edge);
  return edge.path;
}

for (const header of document.querySelectorAll("th")) header.onclick = () => {
  const column = header.dataset.column, first = ["papers", "confidence", "notes"].includes(column) ? -1 : 1;
  order = { column, sign: order?.column === column ? -order.sign : first };
  for (const other of document.querySelectorAll("th")) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
  drawTable();
};
byId("more").onclick = () => { shown += PAGE; drawTable(); };
byId("search").oninput = filter;
byId("unsupported")?.addEventListener("change", filter);
filter();
