import"/static/chunk-4EXYYNSL.js";
