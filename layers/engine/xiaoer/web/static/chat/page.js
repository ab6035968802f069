// The chat page. It signs in by the first way that works: the local stack, as a guest, or with the API key.

import { Api, newId, request } from "../base/api.js";
import { h, iconButton } from "../base/dom.js";
import { t } from "../base/language.js";
import { inBrowser } from "../base/storage.js";
import { KeyPass } from "../pages/keys.js";
import { showPage, showStaffLinks } from "../pages/shell.js";
import { Chat } from "./chat.js";
import { TokenPass, issueGuest, storedGuest } from "./passes.js";

const visitor = inBrowser("visitor");
const shop = new Api(new KeyPass());

/** For a way in that this stack does not offer. */
const orElse = (next) => (error) => ([401, 403, 404].includes(error.status) ? next() : Promise.reject(error));

function issue() {
  visitor.set(visitor.get() ?? `visitor-${newId().slice(0, 12)}`);
  const who = { sender_id: visitor.get() };
  const withKey = () => shop.call("POST", "v1/tokens", who).then(showingLinks);
  return request("POST", "_dev/token", who).then(
    showingLinks,
    orElse(() => issueGuest().catch(orElse(withKey))),
  );
}

function showingLinks(token) {
  showStaffLinks();
  return token;
}

async function connect() {
  const pass = new TokenPass(issue);
  await chat.connect(new Api(pass), () => pass.senderId());
  document.title = chat.name.textContent;
  chat.composer.offerFocus();
}

function startAgain() {
  visitor.set(null);
  storedGuest.set(null);
  connect();
}

const chat = new Chat({ tools: iconButton("plus", t("New conversation", "新对话"), startAgain) });
showPage("./", h("main.chat-page", chat.node));
connect();
