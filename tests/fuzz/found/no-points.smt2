(set-logic QF_RDL) (set-option :print-success true) (declare-fun x () Reab) (declare-const |y y| Real) (declare-const p Bool)
(define-fun f ((a Real)) Bool (< (- a x) (/ 1 3))) (push 1)
(assert (! (let ((z (ite p x (+ |y y| 1.5)))) (or (f z) (distinct x 0 (* 2 3)) (=> p (xor p (= (abs x) 1))))) :named n))
(check-sat-assuming ((not p))) (get-model) (get-value (x n)) (pop 1) (echo "a""b") (check-sat) (exit)
