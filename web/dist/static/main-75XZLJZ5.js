import"/static/chunk-YP6UQUKC.js";
