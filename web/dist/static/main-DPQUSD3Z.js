import"/static/chunk-7PVFAQDO.js";
