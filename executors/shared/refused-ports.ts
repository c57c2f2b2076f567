const REFUSAL = /ECONNREFUSED|refused|Failed to connect|Couldn't connect|Can't connect/i;
const LOCAL_PORT = /(?:localhost|127\.0\.0\.1|::1)(?:['")\]]*,? (?:port[ =])?|\]?:)(\d{2,5})\b/g;
const LONGEST_LINE = 1000;

/** The ports on loopback to which a command's output says that it could not connect. */
export function refusedPortsIn(output: string): number[] {
  const lines = output.split('\n').filter((line) => line.length < LONGEST_LINE && REFUSAL.test(line));
  const ports = lines.flatMap((line) => [...line.matchAll(LOCAL_PORT)].map(([, port]) => Number(port)));
  return [...new Set(ports)];
}
