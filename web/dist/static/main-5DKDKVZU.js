import"/static/chunk-VEKGQMAF.js";
