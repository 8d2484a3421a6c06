import { mix, type Theme } from "./theme";

export type Pen = CanvasRenderingContext2D;

type Draw = (pen: Pen, theme: Theme) => void;

function fill(pen: Pen, colour: string): void {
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
  rock(pen, theme) {
    fill(circle(pen, 0.34), theme.rock);
    stroke(pen, mix(theme.rock, "#000000", 0.4), 0.05);
    stroke(circle(pen, 0.2, 3.4, 4.5), mix(theme.rock, "#ffffff", 0.65), 0.07);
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
  target: (pen, theme) => stroke(tile(pen, 0.82), theme.target, 0.09),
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
): void {
  pen.save();
  pen.transform(size, 0, 0, size, x, y);
  ICONS[icon](pen, theme);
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
