// Loading the rest asks the server for the script, which may fail.
import("./start").catch((error: Error) => {
  const message = document.createElement("p");
  message.className = "empty";
  message.textContent = `The designer cannot start: ${error.message}`;
  document.body.append(message);
});
