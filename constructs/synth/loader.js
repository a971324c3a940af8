// This runs in the Node process that holds the constructs, before that loads the AWS bindings.
const Module = require("node:module");
const threads = require("node:worker_threads");
const { skippingPlainData } = require("./resolve.js");

// The bindings ship two entry points. index.js requires the module of every resource type,
// over 2,000 of them, and lazy-index.js requires each when it is first used.
//
// Only jsii, which passes "paths", gets the lazy one. A construct library written in
// TypeScript may list the exports of the package, and the lazy ones are hidden from that.
const resolve = Module._resolveFilename;
Module._resolveFilename = function (request, parent, isMain, options) {
  const file = resolve.apply(this, arguments);
  if (request !== "@cdktf/provider-aws" || !options?.paths) return file;
  tuneCDKTF();
  return file.replace(/index\.js$/, "lazy-index.js");
};

function tuneCDKTF() {
  for (const [file, { exports }] of Object.entries(require.cache)) {
    // CDKTF captures a JavaScript stack trace for each token and each nested block.
    // For a Go program those show only the frames of jsii and CDKTF.
    if (/cdktf.lib.tokens.private.stack-trace\.js$/.test(file)) exports.captureStackTrace = () => [];
    if (/cdktf.lib.tokens.private.resolve\.js$/.test(file)) exports.resolve = skippingPlainData(exports.resolve);
  }
}

// CDKTF loads a zip library of many modules, which it calls only to archive an asset.
const load = Module.prototype.require;
Module.prototype.require = function (request) {
  if (request !== "archiver" || !/cdktf.lib.private.fs\.js$/.test(this.filename)) return load.apply(this, arguments);
  return (...parameters) => load.call(this, request)(...parameters);
};

// On a new machine, jsii parses 120 MB of type information, and has a thread write an index
// of it for later runs. It does not wait for that thread. A lazy synth would end first, and
// so would each later one. So the process now waits, which it has to do only once.
const longestWaitMs = 60_000;
threads.Worker = class extends threads.Worker {
  constructor(file, options) {
    if (!String(file).endsWith("runtime-index-worker.js")) {
      super(file, options);
      return;
    }
    const done = new Int32Array(new SharedArrayBuffer(4));
    const script = `const { file, done } = require("node:worker_threads").workerData;
      try { require(file); } finally { Atomics.store(done, 0, 1); Atomics.notify(done, 0); }`;
    super(script, { ...options, eval: true, workerData: { ...options.workerData, file, done } });
    // This must come before jsii's own listener, which removes the folder that the thread writes through.
    process.prependListener("exit", () => Atomics.wait(done, 0, 0, longestWaitMs));
  }
};
