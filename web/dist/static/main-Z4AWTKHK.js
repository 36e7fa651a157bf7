import"/static/chunk-ZYAM4V2I.js";
