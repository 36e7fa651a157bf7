import{a as o}from"/static/chunk-HTDQTPIR.js";import"/static/chunk-IQV7HQY6.js";import"/static/chunk-7PVFAQDO.js";export{o as DealFacts};
