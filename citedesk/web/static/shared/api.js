// Calls to the desk. A failure is an Error with words fit to show, and the reply's status and body.

import { token } from "./token.js";

const UNREACHABLE = "The desk cannot be reached. Check your connection and try again.";
export const SIGNED_OUT = "Your sign-in had ended, so that did not go through. Try again.";

export const get = (path) => send("GET", path);
export const post = (path, body) => send("POST", path, body);
export const put = (path, body) => send("PUT", path, body);
export const patch = (path, body) => send("PATCH", path, body);
export const remove = (path) => send("DELETE", path);

export async function send(method, path, body, headers = {}) {
  const options = { method, headers };
  if (token.get()) headers.Authorization ??= `Bearer ${token.get()}`;
  if (body !== undefined) {
    options.body = JSON.stringify(body);
    headers["Content-Type"] = "application/json";
  }
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch {
    throw new Error(UNREACHABLE);
  }
  return read(response.status, text);
}

/** Posts a form, reporting the share sent so far, which fetch cannot do. */
export async function upload(path, fields, onProgress) {
  const [request, form] = [new XMLHttpRequest(), new FormData()];
  for (const [name, value] of Object.entries(fields)) for (const one of [value].flat()) if (one) form.append(name, one);
  request.upload.addEventListener("progress", (event) => onProgress(event.loaded / event.total));
  await new Promise((resolve, reject) => {
    request.addEventListener("load", resolve);
    request.addEventListener("error", () => reject(new Error(UNREACHABLE)));
    request.open("POST", path);
    request.send(form);
  });
  return read(request.status, request.responseText);
}

function read(status, text) {
  let body;
  try {
    body = JSON.parse(text || "null");
  } catch {
    throw Object.assign(new Error(`The desk gave no readable reply (HTTP ${status}). Try again.`), { status });
  }
  if (status < 400) return body;
  if (status === 401) token.set(null);
  if (status === 401) dispatchEvent(new CustomEvent("unauthorized", { detail: body?.sign_in }));
  const detail = status === 401 ? SIGNED_OUT : body?.detail;
  throw Object.assign(new Error(detail ?? `The desk failed (HTTP ${status}). Try again.`), { status, body });
}
