// What textual-serve's script lacks: the keyboard from the start, the browser's own shortcuts, a seat that outlives a
// reload, a reason for each ending, and reconnecting. It runs after that script, and before the page has loaded.
"use strict";

const MILLISECONDS_BETWEEN_TRIES = 1000;
const MILLISECONDS_BETWEEN_PINGS = 3000;
const MOST_UNANSWERED_PINGS = 3;
const KEYS_OF_THE_BROWSER = /^(F5|F6|F11|F12)$/;
const CONTROL_KEYS_OF_THE_BROWSER = /^([cdlnprstvwz0-9=+_-]|tab|insert)$/;
const INTERRUPT = "\x03";
const F3 = "\x1bOR";

// The answer to "Was that you?" outlives one reload. It leaves the address, so that a link which is passed on has none.
const returning = location.hash.slice(1);
history.replaceState(null, "", location.pathname + location.search);

let socket = null;
let hasEnded = false;

// It is kept for this browser, so a guest who opens the link again under their name is the same guest.
function seat() {
  const fresh = Array.from(crypto.getRandomValues(new Uint32Array(4))).join("-");
  try {
    localStorage.seat ??= fresh;
    return localStorage.seat;
  } catch {
    return fresh; // storage is switched off
  }
}

function show(ending) {
  for (const message of document.querySelectorAll("#ended [data-ending]")) {
    message.hidden = message.dataset.ending !== String(ending);
  }
  document.getElementById("ended").hidden = false;
  document.querySelector(".xterm-helper-textarea").blur();
}

// A browser does not tell why a socket was refused, so the same address is asked over HTTP.
async function reconnect() {
  const address = socket.url.replace(/^ws/, "http");
  const status = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(MILLISECONDS_BETWEEN_PINGS) })
    .then((response) => response.status)
    .catch(() => 0);
  if (status === 403) {
    show("expired");
  } else if (status === 426) {
    setTimeout(() => location.reload(), socket.hasOpened ? 0 : MILLISECONDS_BETWEEN_TRIES);
  } else {
    show(status === 503 ? "full" : "lost");
    setTimeout(reconnect, MILLISECONDS_BETWEEN_TRIES);
  }
}

function end(code) {
  if (hasEnded) {
    return;
  }
  hasEnded = true;
  if (document.querySelector(`#ended [data-ending="${code}"]`)) {
    show(code);
    return;
  }
  if (socket.hasOpened) {
    show("lost");
  }
  reconnect();
}

function type(text) {
  socket.send(JSON.stringify(["stdin", text]));
}

window.WebSocket = class extends WebSocket {
  hasOpened = false;

  constructor(address) {
    super(`${address}&seat=${seat()}&returning=${encodeURIComponent(returning)}`);
    socket = this;
    // A link that drops packets closes no socket. Pings are counted and not timed, since a hidden tab's timers are slow.
    let unanswered = 0;
    setInterval(() => {
      if (++unanswered > MOST_UNANSWERED_PINGS) {
        end("silence");
      } else if (this.readyState === WebSocket.OPEN) {
        this.send(JSON.stringify(["ping", String(Date.now())]));
      }
    }, MILLISECONDS_BETWEEN_PINGS);
    this.addEventListener("open", () => (this.hasOpened = true));
    this.addEventListener("message", () => (unanswered = 0));
    this.addEventListener("close", (event) => end(event.code));
  }

  // Keys that are pressed at an ended session must not reach the app when the link comes back.
  send(data) {
    if (!hasEnded && this.readyState === WebSocket.OPEN) {
      super.send(data);
    }
  }
};

function takeKeyboard() {
  if (!hasEnded) {
    document.querySelector(".xterm-helper-textarea")?.focus();
  }
}

// The terminal copies what was selected with Shift held. Anything else was selected in the app, which copies it itself.
function copy() {
  let wasCopied = false;
  const notice = (event) => (wasCopied = event.defaultPrevented);
  window.addEventListener("copy", notice);
  setTimeout(() => {
    window.removeEventListener("copy", notice);
    if (!wasCopied) {
      type(INTERRUPT);
    }
  });
}

window.addEventListener(
  "keydown",
  (event) => {
    takeKeyboard();
    // On a layout without Latin letters, a shortcut goes by the key's place.
    const key = (/^[^\x00-\x7f]$/.test(event.key) ? event.code.replace("Key", "") : event.key).toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isShortcut && key === "f") {
      event.preventDefault(); // the browser's own search would find nothing on a canvas
      event.stopPropagation();
      type(F3);
    } else if (KEYS_OF_THE_BROWSER.test(event.key) || (isShortcut && CONTROL_KEYS_OF_THE_BROWSER.test(key))) {
      event.stopPropagation(); // the terminal would take it from the browser
      if (isShortcut && key === "c" && !hasEnded) {
        copy();
      }
    }
  },
  true,
);

window.addEventListener("click", (event) => {
  if (event.target.dataset?.returning) {
    location.hash = event.target.dataset.returning;
    location.reload();
  }
});

// A terminal that is measured before its font has come has more rows than the window can show.
const start = window.onload;
window.onload = async () => {
  await document.fonts.load('15px "Roboto Mono"').catch(() => {});
  start();
  takeKeyboard();
};
