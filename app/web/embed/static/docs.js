// The page is an open shell. The specification needs a key wherever the API does.
fetch("api/v1/session")
  .then((response) => response.json())
  .then(({ rights }) => {
    if (rights === "none") location.replace("./?next=/docs");
    else SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null });
  });
