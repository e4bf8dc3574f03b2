// Who is signed in, and whether this server's links reach other people.

import { get, send } from "./api.js";

export const session = {};

function remember(state) {
  Object.assign(session, state);
  document.body.dataset.rights = state.rights;
  document.getElementById("sign-out").hidden = !state.needs_key || state.rights === "none";
}

export const readSession = async () => remember(await get("/session"));
export const signIn = async (key) => remember(await send("POST", "/session", { key }));
export const forgetSession = () => remember({ rights: "none" });

export async function signOut() {
  await send("DELETE", "/session");
  location.assign("/");
}
