import{a as o}from"/static/chunk-B2LMURWN.js";import"/static/chunk-VEKGQMAF.js";export{o as HeadStarts};
