import"/static/chunk-C5VTUFII.js";
