declare module 'firmata-io' {
  import type { EventEmitter } from 'node:events';

  export interface Transport extends EventEmitter {
    write(bytes: Uint8Array, done?: (error?: Error | null) => void): unknown;
  }

  export class Firmata extends EventEmitter {
    constructor(transport: Transport);
    transport: Transport;
    /** The message being parsed. */
    buffer: number[];
    pins: { supportedModes: number[]; mode?: number; value: number; report: number; analogChannel?: number }[];
    analogPins: number[];
    firmware: { name?: string };
    RESOLUTION: { ADC: number };
    MODES: { ANALOG: number };
    pinMode(pin: number, mode: number): void;
    digitalWrite(pin: number, value: number, enqueue?: boolean): void;
    setSamplingInterval(intervalMs: number): void;
    updateDigitalPort(pin: number, value: number): number;
    digitalRead(pin: number, callback: (level: number) => void): void;
    reportVersion(callback: () => void): void;
    sysexCommand(message: readonly number[]): void;
    sysexResponse(command: number, handler: (this: Firmata, data: number[]) => void): void;
    clearSysexResponse(command: number): void;
    reportAnalogPin(channel: number, value: number): void;
    reportDigitalPin(pin: number, value: number): void;
    analogRead(channel: number, callback: (counts: number) => void): void;
  }
}
