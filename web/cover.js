// What covers the canvas while the game loads, and after it has failed.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let hasFailed = false;

/**
 * @param {number} bytes
 * @param {number} total
 */
export function showProgress(bytes, total) {
  const megabytes = (/** @type {number} */ count) => (count / 1e6).toFixed(1);
  Object.assign(element("progress"), { max: total, value: bytes });
  element("detail").textContent = bytes < total ? `${megabytes(bytes)} of ${megabytes(total)} MB` : "Starting…";
}

export function hide() {
  element("cover").hidden = !hasFailed;
  element("game").focus();
}

/**
 * Only the first failure is shown, as the rest follow from it.
 * @param {string} summary
 * @param {string} detail
 */
export function showFailure(summary, detail) {
  if (hasFailed) return;
  hasFailed = true;
  element("status").textContent = summary;
  element("detail").textContent = detail;
  element("progress").hidden = true;
  element("reload").hidden = element("cover").hidden = false;
}
