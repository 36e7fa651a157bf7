import"/static/chunk-JGKLS665.js";
