import"/static/chunk-4ZGEQQTP.js";
