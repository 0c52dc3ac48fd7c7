import type { PortInfo } from '../base/port.js';

const knownBoards: Readonly<Record<string, string>> = {
  '2341:0043': 'Uno',
  '2341:0001': 'Uno',
  '2341:0042': 'Mega',
  '2341:8036': 'Leonardo',
  '1a86:7523': 'CH340',
  '0403:6001': 'FT232R',
  '10c4:ea60': 'CP210x',
};
// Arduino, Arduino SRL, SparkFun, Adafruit and WCH.
const boardVendors = ['2341', '2a03', '1b4f', '239a', '1a86'];

/** The board, or the USB serial chip of a clone, that this port's USB ids stand for. */
export function knownBoard({ vendorId, productId }: PortInfo): string | undefined {
  return knownBoards[`${vendorId}:${productId}`.toLowerCase()];
}

function looksLikeBoard(port: PortInfo): boolean {
  if (/bluetooth|bthenum|rfcomm/i.test(`${port.path} ${port.pnpId} ${port.manufacturer}`)) return false;
  if (knownBoard(port) || /arduino/i.test(port.manufacturer ?? '')) return true;
  // Ids that are no board's belong to a modem or a printer, which must not be written to.
  if (port.vendorId) return boardVendors.includes(port.vendorId.toLowerCase());
  return /tty(ACM|USB)|usb(modem|serial)/i.test(port.path);
}

/** The ports that may be probed, those with known USB ids first. */
export function likelyBoards(ports: readonly PortInfo[]): PortInfo[] {
  return ports.filter(looksLikeBoard).sort((a, b) => Number(!knownBoard(a)) - Number(!knownBoard(b)));
}
