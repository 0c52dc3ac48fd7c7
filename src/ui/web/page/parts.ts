// The drawings that come from @wokwi/elements. Each is imported alone, to leave the rest out of the bundle.
import '@wokwi/elements/dist/esm/analog-joystick-element.js';
import '@wokwi/elements/dist/esm/buzzer-element.js';
import '@wokwi/elements/dist/esm/ky-040-element.js';
import { NeopixelMatrixElement } from '@wokwi/elements/dist/esm/neopixel-matrix-element.js';
import '@wokwi/elements/dist/esm/potentiometer-element.js';
import '@wokwi/elements/dist/esm/pushbutton-element.js';
import { SSD1306Element } from '@wokwi/elements/dist/esm/ssd1306-element.js';
import { css, type CSSResult } from 'lit';

/** The displays come in one size, and these two stretch to their box. The light is painted over them. */
const stretched = (styles: CSSResult): CSSResult => css`
  ${styles}
  .container,
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  canvas {
    display: none;
  }
`;

class NeopixelBoard extends NeopixelMatrixElement {
  static override get styles(): CSSResult {
    return stretched(super.styles);
  }

  override updated(): void {
    this.renderRoot.querySelector('svg')?.setAttribute('preserveAspectRatio', 'none');
  }
}

class OledBoard extends SSD1306Element {
  static override get styles(): CSSResult {
    return stretched(super.styles);
  }

  override updated(): void {
    this.renderRoot.querySelector('svg')?.setAttribute('viewBox', `0 0 ${this.width} ${this.height}`);
  }
}

customElements.define('neopixel-board', NeopixelBoard);
customElements.define('oled-board', OledBoard);
