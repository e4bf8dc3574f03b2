import { field, h, icon } from "../dom.js";
import { form } from "../parts/dialogs.js";
import { query, setTitle, show } from "../router.js";
import { signIn } from "../session.js";

export default function signInPage() {
  setTitle("Sign in");
  const input = h("input", {
    name: "key",
    type: "password",
    required: true,
    autofocus: true,
    autocomplete: "current-password",
  });
  const hint = [
    "Whoever runs this site can make you one with ",
    h("code", "sightscreen keys create"),
    ".",
  ];
  const submit = h("button.button.primary", { type: "submit" }, "Sign in");
  return h(
    "section.panel.sign-in",
    icon("key"),
    h("h1", "Sign in"),
    form([field("Your key", input), h("small", hint)], submit, async ({ key }) => {
      await signIn(key.trim());
      const next = query().has("next") && URL.parse(query().get("next"), location);
      if (next?.origin === location.origin) location.assign(next);
      else await show();
    }),
  );
}
