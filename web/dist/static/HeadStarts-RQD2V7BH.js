import{a as o}from"/static/chunk-ZBLPCR4Z.js";import"/static/chunk-W7ECNTCG.js";export{o as HeadStarts};
