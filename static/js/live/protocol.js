// The types of docs/protocol.md. An owner is a seat, or the number after the last seat for the dummy.

/** @typedef {"red" | "blue" | "green" | "yellow" | "purple" | "grey"} Colour */
/** @typedef {{name: string, colour: Colour, bot: string | null, resigned: boolean}} Seat */
/** @typedef {{players: number, rounds: number, veto: boolean, castillo: "closed" | "open"}} Options */

/**
 * @typedef {object} Asked
 * @property {string} kind
 * @property {number[]} seats
 * @property {number} [left]
 * @property {number} [own]
 * @property {number} [foreign]
 * @property {number} [owner]
 * @property {string} [purpose]
 * @property {string | null} [choice]
 * @property {string[]} [steps]
 */

/**
 * @typedef {object} View
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {Options} options
 * @property {boolean} hints
 * @property {(Seat | null)[]} seats
 * @property {Colour | null} dummy_colour
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {string | null} rematch
 * @property {number} round
 * @property {string | null} king
 * @property {number | null} start
 * @property {(string | null)[]} grandes
 * @property {Record<string, string | null>} tiles
 * @property {Record<string, number[]>} tables
 * @property {Record<string, number[] | null>} board
 * @property {Record<string, number[] | null>} pays
 * @property {number[]} court
 * @property {number[]} province
 * @property {(number | null)[]} power
 * @property {number[][]} played
 * @property {number[]} hand_sizes
 * @property {number[]} order
 * @property {Record<string, number | null>} offer
 * @property {Record<string, number[] | null>} forecast
 * @property {Record<string, number>} deck
 * @property {number[][]} vetoes
 * @property {{regions: string[], power: number[], discards: string | null} | null} dummy
 * @property {number | null} turn
 * @property {Asked | null} asked
 * @property {number[][]} [hands] only in the replay of a finished match, like `discs`
 * @property {(string | null)[]} [discs]
 */

/** @typedef {{id: number, kind: string, options: string[]}} Prompt */
/** @typedef {{seat: number, hand: number[], disc: string | null, undo: number | null, prompt: Prompt | null}} You */
/** @typedef {{type: string, [field: string]: any}} MatchEvent Its fields depend on its type. */
/** @typedef {{op: "add" | "replace" | "remove", path: string, value?: unknown}} Operation */
/** @typedef {{id: number, seat: number | null, name: string, text: string, at: number}} ChatLine */

/** @typedef {{seq: number, view: View, you?: You | null, events: MatchEvent[], version: string}} Snapshot */
/** @typedef {{seq: number, patch: Operation[], you?: You | null, events: MatchEvent[]}} Update */
/** @typedef {{code: string, message: string}} Rejection */
/** @typedef {{prompt: number, gains: Record<string, number[]>, barred: Record<string, string>, final: string[]}} Preview */
/** @typedef {{prompt?: number, moves: string[], gain: number[], title?: string}} Hint */
/** @typedef {{seats: number[], watching: number}} Presence */

/**
 * @typedef {({type: "snapshot"} & Snapshot) | ({type: "update"} & Update) | ({type: "rejected"} & Rejection)
 *   | ({type: "preview"} & Preview) | ({type: "hint"} & Hint) | ({type: "presence"} & Presence)
 *   | {type: "chat", lines: ChatLine[], all: boolean} | {type: "pong", seq: number}} ServerMessage
 */

/**
 * @typedef {{type: "move", prompt: number, move: string} | {type: "undo", id: number}
 *   | {type: "preview" | "hint", prompt: number} | {type: "chat", text: string, name?: string}
 *   | {type: "ping"}} ClientMessage
 */

export {};
