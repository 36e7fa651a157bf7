import"/static/chunk-W7ECNTCG.js";
