import { context } from "esbuild";

/** Serves the built folder on a free port of the loopback address, until the tests end. */
export default async function serve(): Promise<() => Promise<void>> {
  const server = await context({});
  const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
  process.env.PLAYGROUND_URL = `http://127.0.0.1:${port}/`;
  return () => server.dispose();
}
