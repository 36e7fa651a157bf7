import"/static/chunk-B6MXSWU2.js";
