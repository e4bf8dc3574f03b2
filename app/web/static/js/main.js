import { Problem } from "./api.js";
import { toast } from "./parts/dialogs.js";
import { show, start } from "./router.js";
import { forgetSession, session, signOut } from "./session.js";

// An action that fails needs no handler of its own: the server's reason is shown here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) toast(event.reason.message);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});

addEventListener("signedout", () => {
  if (session.rights === "none") return;
  forgetSession();
  show();
});

document.getElementById("sign-out").onclick = signOut;
start();
