import{a as o}from"/static/chunk-4JPA7K4T.js";import"/static/chunk-H3IKLZLM.js";export{o as HeadStarts};
