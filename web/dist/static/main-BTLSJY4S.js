import"/static/chunk-BRIDIH2E.js";
