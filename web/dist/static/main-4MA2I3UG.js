import"/static/chunk-45YOSN7A.js";
