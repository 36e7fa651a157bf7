import"/static/chunk-4P7LG7UG.js";
