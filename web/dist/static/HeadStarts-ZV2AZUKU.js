import{a as o}from"/static/chunk-GBYFXZBM.js";import"/static/chunk-2WVZ5K5U.js";export{o as HeadStarts};
