import { hueOf, mix, type Theme } from "./theme";

export type Pen = CanvasRenderingContext2D;

/** `detail` is a name, which gives a colour, or a way. */
type Draw = (pen: Pen, theme: Theme, detail: string) => void;

const WAYS = ["right", "down", "left", "up"];

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke();
}

function circle(pen: Pen, radius: number, from = 0, to = 2 * Math.PI): Pen {
  pen.beginPath();
  pen.arc(0, 0, radius, from, to);
  return pen;
}

function tile(pen: Pen, side: number): Pen {
  pen.beginPath();
  pen.roundRect(-side / 2, -side / 2, side, side, 0.14);
  return pen;
}

function line(pen: Pen, ...points: [number, number][]): Pen {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  return pen;
}

/** A star whose corners lie at two distances in turn. */
function star(pen: Pen, tips: number, outer: number, inner = outer): Pen {
  pen.beginPath();
  for (let corner = 0; corner < 2 * tips; corner++) {
    const [angle, reach] = [(Math.PI * corner) / tips, corner % 2 ? inner : outer];
    pen.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  pen.closePath();
  return pen;
}

/** The shine on ground that has the colour of ice already. */
function glint(pen: Pen, theme: Theme): void {
  const shine = mix(theme.ice, "#ffffff", 0.7);
  stroke(line(pen, [-0.32, -0.1], [-0.1, -0.32]), shine, 0.06);
  stroke(line(pen, [0.16, 0.31], [0.31, 0.16]), shine, 0.06);
}

/** Each is drawn about the origin, in a cell of side 1. They match the exported pictures. */
const ICONS = {
  floor(pen, theme) {
    fill(tile(pen, 0.84), theme.floor);
    stroke(pen, theme.wall, 0.05);
    fill(circle(pen, 0.06), theme.wall);
  },
  wall: (pen, theme) => fill(tile(pen, 0.88), theme.wall),
  bedrock: (pen, theme) => fill(tile(pen, 0.88), theme.bedrock),
  cost: (pen, theme) => fill(tile(pen, 0.88), theme.cost),
  rock(pen, theme, name) {
    const body = name ? hueOf(name) : theme.rock;
    fill(circle(pen, 0.34), body);
    stroke(pen, mix(body, "#000000", 0.4), 0.05);
    stroke(circle(pen, 0.2, 3.4, 4.5), mix(body, "#ffffff", 0.65), 0.07);
  },
  ice(pen, theme) {
    fill(tile(pen, 0.88), theme.ice);
    glint(pen, theme);
  },
  glint,
  pit(pen, theme) {
    fill(circle(pen, 0.46), theme.cost);
    fill(circle(pen, 0.39), theme.pit);
    fill(circle(pen, 0.28), mix(theme.pit, "#000000", 0.7));
  },
  filled(pen, theme) {
    fill(circle(pen, 0.46), theme.pit);
    fill(circle(pen, 0.39), mix(theme.rock, theme.floor, 0.45));
  },
  "one-way"(pen, theme, way) {
    fill(tile(pen, 0.96), mix(theme.wall, theme.floor, 0.75));
    pen.rotate((WAYS.indexOf(way) * Math.PI) / 2);
    for (const tip of [-0.02, 0.3]) {
      line(pen, [tip - 0.26, -0.3], [tip, 0], [tip - 0.26, 0.3]);
      stroke(pen, mix(theme.ink, theme.floor, 0.35), 0.1);
    }
  },
  portal(pen, theme, name) {
    fill(circle(pen, 0.42), mix(hueOf(name), theme.floor, 0.78));
    stroke(pen, hueOf(name), 0.08);
    stroke(circle(pen, 0.26), hueOf(name), 0.06);
  },
  door(pen, theme, name) {
    fill(tile(pen, 0.89), hueOf(name));
    stroke(pen, mix(hueOf(name), "#000000", 0.4), 0.07);
    fill(line(pen, [0, -0.08], [-0.09, 0.22], [0.09, 0.22]), theme.floor);
    pen.translate(0, -0.09);
    fill(circle(pen, 0.11), theme.floor);
  },
  opened(pen, theme, name) {
    fill(tile(pen, 0.87), mix(hueOf(name), theme.floor, 0.8));
    stroke(pen, hueOf(name), 0.09);
  },
  key(pen, theme, name) {
    pen.rotate(-Math.PI / 4);
    pen.translate(-0.22, 0);
    line(pen, [0.15, 0], [0.62, 0], [0.62, 0.16]);
    pen.moveTo(0.45, 0);
    pen.lineTo(0.45, 0.13);
    pen.moveTo(0.15, 0);
    pen.arc(0, 0, 0.15, 0, 2 * Math.PI);
    stroke(pen, theme.floor, 0.22);
    stroke(pen, hueOf(name), 0.1);
  },
  item(pen, theme) {
    stroke(star(pen, 5, 0.38, 0.18), mix(theme.rock, "#000000", 0.4), 0.08);
    fill(pen, theme.item);
  },
  origin: (pen, theme) => stroke(circle(pen, 0.3), theme.rock, 0.08),
  start(pen, theme) {
    fill(circle(pen, 0.43), theme.floor);
    stroke(circle(pen, 0.28), theme.route, 0.17);
  },
  goal(pen, theme) {
    stroke(star(pen, 2, 0.36), theme.floor, 0.22);
    stroke(pen, theme.goal, 0.1);
    fill(pen, theme.goal);
    fill(star(pen, 2, 0.13), theme.floor);
  },
  target: (pen, theme, name) => stroke(tile(pen, 0.82), name ? hueOf(name) : theme.target, 0.09),
  hint: (pen, theme) => stroke(tile(pen, 0.86), theme.goal, 0.12),
  broken(pen, theme) {
    stroke(star(pen, 8, 0.48, 0.26), theme.floor, 0.1);
    fill(pen, theme.break);
  },
  walker(pen, theme) {
    fill(circle(pen, 0.3), theme.ink);
    stroke(pen, theme.floor, 0.06);
    fill(circle(pen, 0.09), theme.floor);
  },
  pan(pen, theme) {
    pen.beginPath();
    for (let arm = 0; arm < 4; arm++) {
      pen.rotate(Math.PI / 2);
      pen.moveTo(0, 0);
      pen.lineTo(0.4, 0);
      pen.moveTo(0.27, -0.13);
      pen.lineTo(0.4, 0);
      pen.lineTo(0.27, 0.13);
    }
    stroke(pen, theme.ink, 0.065);
  },
} satisfies Record<string, Draw>;

export type Icon = keyof typeof ICONS;

export function drawIcon(
  pen: Pen,
  icon: Icon,
  theme: Theme,
  [x, y]: [number, number],
  size: number,
  detail = "",
): void {
  pen.save();
  pen.transform(size, 0, 0, size, x, y);
  (ICONS[icon] as Draw)(pen, theme, detail);
  pen.restore();
}

/** The pen of a canvas, cleared and scaled so that a unit is one CSS pixel. */
export function freshPen(canvas: HTMLCanvasElement, width: number, height: number): Pen {
  const [across, down] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = canvas.getContext("2d") as Pen;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}
